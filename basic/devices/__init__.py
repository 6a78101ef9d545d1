"""What a program prints on and reads from: the console, the print head, the keyboard and files."""
