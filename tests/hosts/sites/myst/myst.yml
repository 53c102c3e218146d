version: 1
project:
  title: Model selection
site:
  # MyST would otherwise download a theme.
  template: ./theme
