/** The setting with the highest rate. The first is tried twice, because its first trial is cold. */
export async function fastest<Setting>(
  settings: Setting[],
  rateWith: (setting: Setting) => Promise<number>,
): Promise<Setting> {
  let best = { setting: settings[0] as Setting, rate: 0 };
  await rateWith(best.setting);
  for (const setting of settings) {
    const rate = await rateWith(setting);
    if (rate > best.rate) best = { setting, rate };
  }
  return best.setting;
}
