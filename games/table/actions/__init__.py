"""Every change to a table. An action saves what it changes, and returns the events it caused."""
