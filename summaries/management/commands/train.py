from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from mhmonitor.environment import private_folder
from ml.summarise.paper.timeline_summary import to_segments
from ml.thvae.presets import KINDS, PRESETS
from summaries.management.research import checkpoint_path
from timelines.file_analysis import analyse_exports
from timelines.management.file_command import FileCommand, import_options, progress_bar, read_files

SECONDS_BETWEEN_SAVES = 120


class Command(FileCommand):
    help = "Train TH-VAE or the skeleton baseline on files of posts, for `summarise` to use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("system", choices=KINDS)
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument("--preset", choices=PRESETS, default="small")
        parser.add_argument("--max-minutes", type=float, default=30, metavar="N")
        parser.add_argument("--resume", action="store_true", help="go on after an interruption")
        parser.add_argument("--plain", action="store_true", help="fp32 and unsorted batches")
        parser.add_argument("--json", action="store_true")
        super().add_arguments(parser)

    def handle(self, *args: Any, system: str, files: list[Path], **given: Any) -> None:
        from ml.thvae.training import Training

        options, target = import_options(given), checkpoint_path(system)
        unfinished = private_folder(target.parent) / f"unfinished-{target.name}"
        if given["resume"] and not unfinished.exists():
            raise CommandError(f"There is no interrupted training of {system} to resume.")
        with progress_bar("Reading posts") as progress:
            analysed = analyse_exports(read_files(files, options), options, progress)
            timelines = [to_segments([p for p in f.posts if p.mood is not None]) for f in analysed]
        if given["resume"]:
            training = Training.resume(unfinished, timelines)
        else:
            budget = {"minutes": given["max_minutes"], "plain": given["plain"]}
            training = Training.start(system, timelines, given["preset"], **budget)
        try:
            with progress_bar("Training") as progress:
                while not training.finished:
                    training.train(
                        SECONDS_BETWEEN_SAVES,
                        lambda *_: progress(round(100 * training.progress), 100),
                    )
                    training.save_state(unfinished)
        except KeyboardInterrupt:
            kept = "Add --resume to go on from the last save." if unfinished.exists() else ""
            raise CommandError(f"Interrupted. {kept}") from None
        training.save_checkpoint(target)
        unfinished.unlink()

        run = {"steps": training.run.steps, "seconds": round(training.run.seconds, 1)}
        figures = training.report().as_dict() | run
        if given["json"]:
            self.say_json(figures)
        else:
            self.say(
                "\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in figures.items())
            )
            self.say(f"Saved as {target}")
