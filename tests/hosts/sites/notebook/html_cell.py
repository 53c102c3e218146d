from pathlib import Path

from IPython.display import HTML

script = Path("overtune.js").read_text(encoding="utf-8")
HTML(f"""
<script>{script}</script>
<overtune-widget experiment="optimism" candidates="1000"></overtune-widget>
""")
