"""What follows from events, in the action's own transaction. `TABLE_LISTENERS` lists them."""
