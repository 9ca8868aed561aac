from django.apps import AppConfig


class SummariesConfig(AppConfig):
    name = "summaries"

    def ready(self) -> None:
        from summaries.services.writing import keep_up_to_date
        from timelines import signals

        signals.analysed.connect(keep_up_to_date)
        signals.reviewed.connect(keep_up_to_date)
