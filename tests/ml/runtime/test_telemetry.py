import subprocess
import sys

from tests.installation import ROOT


def test_onnx_runtime_keeps_no_device_id_and_queues_no_events(tmp_path):
    script = "import ml.analysis.reader, time; time.sleep(0.5)"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env={"HOME": tmp_path}, check=True)
    assert list(tmp_path.iterdir()) == []
