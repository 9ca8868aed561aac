from django.db import migrations

CREATE = """
CREATE FUNCTION refuse_new_text() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN RAISE 'The text of a post never changes.'; END $$;

CREATE TRIGGER immutable_text BEFORE UPDATE OF text ON timelines_post
FOR EACH ROW WHEN (OLD.text <> NEW.text) EXECUTE FUNCTION refuse_new_text();
"""


class Migration(migrations.Migration):
    dependencies = [("timelines", "0001_initial")]
    operations = [migrations.RunSQL(CREATE, "DROP FUNCTION refuse_new_text CASCADE")]
