"""pybasic flow: draws flowcharts."""
