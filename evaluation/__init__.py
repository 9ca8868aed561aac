"""Gold summaries, and studies that score the summarising systems against them."""
