"""gunicorn's settings."""

workers = 2
threads = 4
preload_app = True
graceful_timeout = 2
loglevel = "warning"
control_socket_disable = True
