# For /etc/nginx/nginx.conf, with `sed -Ez`, since no file in conf.d may set these.
# An open page takes three of a worker's connections: its own, its socket, and that socket's to us.
# Debian's 768 would turn players away at 256 pages. Higher limits stay as they are.
s/(worker_connections\s+)([0-9]{1,3}|[1-7][0-9]{3});/\18192;/g
s/(worker_rlimit_nofile\s+)[0-9]{1,4};/\116384;/g
/(^|\n)\s*worker_rlimit_nofile/!s/^/worker_rlimit_nofile 16384;\n/
