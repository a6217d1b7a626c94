// Undo and redo. The browser's own would know of typing, but not of a dismissal.

const STEPS_KEPT = 200;
const TYPING_PAUSE_MS = 1000;

export class History {
  #past = [];
  #future = [];
  #lastTyped = -Infinity;

  constructor(present) {
    this.present = present;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Keys typed without a pause make one step. */
  record(next, { typing = false } = {}) {
    const now = performance.now();
    if (!typing || now - this.#lastTyped > TYPING_PAUSE_MS) {
      this.#past = [...this.#past, this.present].slice(-STEPS_KEPT);
    }
    this.#lastTyped = typing ? now : -Infinity;
    this.#future = [];
    this.present = next;
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.present);
    this.present = from.pop();
    this.#lastTyped = -Infinity;
  }
}
