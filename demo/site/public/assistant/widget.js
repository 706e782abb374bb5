/** The element that the script tag mounts, whether that has happened yet or not. */
export const widgetReady = new Promise((resolve) => {
  const mounted = document.querySelector('appilot-widget:defined');
  if (mounted) resolve(mounted);
  else document.addEventListener('appilot-ready', ({ target }) => resolve(target), { once: true });
});
