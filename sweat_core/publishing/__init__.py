"""Write the report, the methods paragraph and the exports."""
