// Runs before the page's own scripts, and notes what goes wrong and what the socket brings.

{
  // In storage, so that an error outlasts its page.
  const note = (error) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), error]);
  };
  const noteError = ({ target, message, filename, lineno }) => {
    if (target === window) note(`${message} at ${filename}:${lineno}`);
    else note(`${target.src ?? target.href} did not load`);
  };
  addEventListener("error", noteError, { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => note(`Unhandled: ${reason}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
    note(`${violatedDirective} forbids ${blockedURI}`);
  });

  window.overheard = [];
  window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", ({ data }) => window.overheard.push(JSON.parse(data).type));
    }
  };
}
