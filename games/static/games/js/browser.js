// Says so if this browser cannot play. A television needs no dialog, since it only watches.

const applies = {
  "too-old": !window.HTMLDialogElement && !document.querySelector(".tv"),
  "no-cookies": !navigator.cookieEnabled,
};
for (const [id, isTrue] of Object.entries(applies)) {
  document.getElementById(id).classList.toggle("applies", isTrue);
}
