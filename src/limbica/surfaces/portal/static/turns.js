// Loads and changes take turns, so that the page never asks for what it is itself erasing.
// navigator.locks would do this, but a page served over plain HTTP on a network has none.
const loads = new Set();
let soleTurn = null;

// Runs beside other loads, once nothing is running alone.
export async function shared(load) {
  while (soleTurn) await soleTurn;
  const loading = load();
  loads.add(loading);
  try {
    return await loading;
  } finally {
    loads.delete(loading);
  }
}

// Runs after the loads under way have ended, and holds back new ones until it has.
export async function alone(task) {
  while (soleTurn) await soleTurn;
  const running = Promise.allSettled(loads).then(task);
  soleTurn = Promise.allSettled([running]).then(() => (soleTurn = null));
  return running;
}
