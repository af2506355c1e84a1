const button = document.getElementById("copy");
const url = document.getElementById("url");

button.addEventListener("click", async () => {
  getSelection().selectAllChildren(url);
  try {
    await navigator.clipboard.writeText(url.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers offer the clipboard only to localhost and to https.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  }
});
