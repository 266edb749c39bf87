// Starts the practice page's script when that page is first shown, so that no other page pays for it.

/** @returns {void} */
function startPractice() {
  // The script is one of the comments at the end of the file, so all of those must have arrived.
  if (!document.getElementById("practice") || document.readyState === "loading") return;
  removeEventListener("pageshow", startPractice);
  for (const node of document.childNodes) {
    const [name, encoded] = node.nodeValue?.split(" ") ?? [];
    if (name !== "page.js") continue;
    const script = document.createElement("script");
    script.textContent = atob(encoded);
    document.head.append(script);
  }
}

addEventListener("pageshow", startPractice);
