# For the install scripts: sets $name from their argument, which may be a pasted address.
name=$(printf %s "${1-}" | tr A-Z a-z | sed -E 's|^https?://||; s|/$||')
case $name in
"" | -* | *[!a-z0-9.-]*)
    echo "Give the host name that points at this server: $0 cards.example.org" >&2
    exit 2
    ;;
esac
if [ "$(id -u)" != 0 ]; then
    echo "This installs programs, so run it as root: sudo $0 $name" >&2
    exit 2
fi
