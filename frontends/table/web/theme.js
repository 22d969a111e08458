// Following the host's light or dark theme.

/** Returns a function that stops following. @param {Element} table */
export function followTheme(table) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const lab = document.body.dataset.jpThemeLight;
    table.classList.toggle("kl-dark", lab ? lab === "false" : system.matches);
  };
  const watcher = new MutationObserver(apply);
  watcher.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  system.addEventListener("change", apply);
  apply();
  return () => {
    watcher.disconnect();
    system.removeEventListener("change", apply);
  };
}
