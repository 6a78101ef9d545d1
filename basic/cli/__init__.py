"""The `pybasic` command: arguments, standard streams and exit statuses."""
