// Following the host's light or dark theme.

/** Returns a function that stops following. @param {Element} table */
export function followTheme(table) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    // Jupyter's mark, and marimo's.
    const { jpThemeLight, theme } = document.body.dataset;
    const dark = jpThemeLight ? jpThemeLight === "false" : theme ? theme === "dark" : null;
    table.classList.toggle("kl-dark", dark ?? system.matches);
  };
  const watcher = new MutationObserver(apply);
  watcher.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-theme"] });
  system.addEventListener("change", apply);
  apply();
  return () => {
    watcher.disconnect();
    system.removeEventListener("change", apply);
  };
}
