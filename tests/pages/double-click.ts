import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';

/**
 * Two clicks or taps on the spot where a control is now, `gap` ms apart, whatever is there by the second. The events
 * carry their own times, so that a busy machine does not stretch the gap.
 */
export async function doubleClick(control: Locator, gap = 300, by: 'mouse' | 'finger' = 'mouse'): Promise<void> {
  await control.click({ trial: true });
  const box = await control.boundingBox();
  if (!box) throw new Error('The control is not on the page.');
  const input = await control.page().context().newCDPSession(control.page());
  const start = Date.now();
  for (const after of [0, gap]) {
    await sleep(Math.max(0, start + after - Date.now()));
    // No hand is quite still.
    const spot = { x: box.x + box.width / 2 + (after && 2), y: box.y + box.height / 2 };
    const timestamp = (start + after) / 1000;
    if (by === 'finger') {
      await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [spot], timestamp });
      await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
    } else {
      for (const type of ['mousePressed', 'mouseReleased'] as const)
        await input.send('Input.dispatchMouseEvent', { type, ...spot, button: 'left', clickCount: 1, timestamp });
    }
  }
  await input.detach();
}
