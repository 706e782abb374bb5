// Loaded into a measured server, to tell the benchmark of its CPU time and memory.
process.on('message', (wanted) => {
  if (wanted === 'memory') globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpu: (user + system) / 1000, memory: process.memoryUsage.rss() });
});
process.on('disconnect', () => process.exit());
