from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def install_pgmq(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The default broker is plain SQL, so the server needs no extension for it."""
    from pgmq.install import get_embedded_install_sql

    with editor.connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_namespace WHERE nspname = 'pgmq'")
        if not cursor.rowcount:
            cursor.execute(get_embedded_install_sql())


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]
    operations = [migrations.RunPython(install_pgmq, migrations.RunPython.noop)]
