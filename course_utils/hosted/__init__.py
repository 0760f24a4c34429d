"""The course in someone else's kernel, such as Colab's.

`cell` writes a notebook's first cell, which installs the course alone and then calls
`prepare` for the rest. Until that returns, any of the course's libraries may be absent.
"""

from course_utils.hosted.preparing import prepare

__all__ = ["prepare"]
