/** The instruments that every sound is made of: a tone, a hiss, and a few things built from them. */

/** @typedef {{context: BaseAudioContext, master: AudioNode}} Output */
/**
 * @typedef {object} Note
 * @property {number} pitch In hertz.
 * @property {number[]} [glide] Pitches that it slides through.
 * @property {number} length In seconds.
 * @property {number} volume
 * @property {number} [at] Seconds from now.
 * @property {number} [attack] Seconds to full volume.
 */

const SILENCE = 0.0001; // An exponential ramp cannot reach zero.

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/** @param {BaseAudioContext} context */
export function whiteNoise(context) {
  let buffer = noises.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, context.sampleRate * 2, context.sampleRate);
    buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
    noises.set(context, buffer);
  }
  const source = context.createBufferSource();
  source.buffer = buffer;
  source.loop = true;
  return source;
}

/**
 * Give a source its pitch and its rise and fall, and say when it starts and ends.
 * @param {Output} output
 * @param {AudioNode} source
 * @param {AudioParam} frequency
 * @param {Note} note
 */
function shape({ context, master }, source, frequency, { pitch, glide = [], length, volume, at = 0, attack = 0.004 }) {
  const start = context.currentTime + at;
  const end = start + length;
  frequency.setValueAtTime(pitch, start);
  glide.forEach((next, step) => {
    frequency.exponentialRampToValueAtTime(next, start + (length * (step + 1)) / glide.length);
  });
  const envelope = context.createGain();
  envelope.gain.value = 0;
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + attack);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, end);
  source.connect(envelope).connect(master);
  return { start, end };
}

/**
 * @param {Output} output
 * @param {Note & {wave?: OscillatorType, wobble?: number}} note `wobble` is vibrato, in cents.
 */
export function tone(output, note) {
  const { context } = output;
  const voice = context.createOscillator();
  voice.type = note.wave ?? "sine";
  const { start, end } = shape(output, voice, voice.frequency, note);
  const oscillators = [voice];
  if (note.wobble) {
    const vibrato = context.createOscillator();
    const depth = context.createGain();
    vibrato.frequency.value = 5.5;
    depth.gain.value = note.wobble;
    vibrato.connect(depth).connect(voice.detune);
    oscillators.push(vibrato);
  }
  for (const oscillator of oscillators) {
    oscillator.start(start);
    oscillator.stop(end);
  }
}

/**
 * A band of noise around a pitch.
 * @param {Output} output
 * @param {Note & {sharpness?: number}} note
 */
export function hiss(output, note) {
  const source = whiteNoise(output.context);
  const band = output.context.createBiquadFilter();
  band.type = "bandpass";
  band.Q.value = note.sharpness ?? 1;
  const { start, end } = shape(output, source.connect(band), band.frequency, note);
  source.start(start, Math.random());
  source.stop(end);
}

/**
 * Something small hitting wood.
 * @param {Output} output
 * @param {Note} note
 */
export function knock(output, note) {
  tone(output, { ...note, glide: [note.pitch * 0.7], attack: 0.001 });
  hiss(output, { ...note, pitch: note.pitch * 4, length: note.length / 2, attack: 0.001, sharpness: 2 });
}

/**
 * A tune on a music box.
 * @param {Output} output
 * @param {number[]} semitones Above the A of 440 Hz.
 * @param {{beat: number, at?: number, ring?: number, volume?: number}} manner
 */
export function chime(output, semitones, { beat, at = 0, ring = 0.7, volume = 0.22 }) {
  semitones.forEach((semitone, index) => {
    const note = { pitch: 440 * 2 ** (semitone / 12), at: at + index * beat, length: ring, volume };
    tone(output, note);
    tone(output, { ...note, pitch: note.pitch * 4, length: ring / 3, volume: volume / 6 });
  });
}
