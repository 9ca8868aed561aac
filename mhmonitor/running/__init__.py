"""Starting and stopping the database, the workers and the web server."""
