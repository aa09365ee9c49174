// Gives each command, prompt and reply a Copy button.
function addCopyButtons(within) {
  for (const text of within.querySelectorAll("pre:not(.listing)")) {
    const button = element("button", { type: "button", textContent: "Copy" });
    const holder = element("div", { className: "copyable" });
    text.replaceWith(holder);
    holder.append(button, text);
    button.addEventListener("click", async () => {
      // Over plain HTTP there is no clipboard, so the text is also selected.
      getSelection().selectAllChildren(text);
      await navigator.clipboard?.writeText(text.textContent);
      button.textContent = navigator.clipboard ? "Copied" : "Selected";
    });
    button.addEventListener("blur", () => (button.textContent = "Copy"));
  }
}

addCopyButtons(document.querySelector("main"));
addEventListener("filled", ({ target }) => addCopyButtons(target));
