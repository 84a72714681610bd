"""The scripts of release 1.0.0, which relayed HTTP over the socket."""
