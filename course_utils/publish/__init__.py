"""The course as a static site, as slides, and as notebooks for Colab."""
