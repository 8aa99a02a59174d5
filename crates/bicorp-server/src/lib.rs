//! Opens a project in a browser, on the loopback only.
