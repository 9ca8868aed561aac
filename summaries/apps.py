from django.apps import AppConfig


class SummariesConfig(AppConfig):
    name = "summaries"

    def ready(self) -> None:
        from summaries import services
        from timelines import signals

        signals.analysed.connect(services.keep_up_to_date)
