"""The JavaScript modules and style sheets of the table."""
