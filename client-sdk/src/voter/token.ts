/** 128 random bits in hex. Unlike `crypto.randomUUID`, it works on a page served over plain HTTP. */
export function randomToken(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
