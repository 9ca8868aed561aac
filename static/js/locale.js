// Most clients live where their clinician does, so the browser's locale is the first suggestion.

const form = document.querySelector("[data-suggest-locale]");
if (form) {
  const format = new Intl.DateTimeFormat();
  const zone = format.resolvedOptions().timeZone;
  if ([...form.timezone.options].some(({ value }) => value === zone)) form.timezone.value = zone;
  const parts = format.formatToParts().map(({ type }) => type);
  form.date_order.value = parts.indexOf("day") < parts.indexOf("month") ? "dmy" : "mdy";
}
