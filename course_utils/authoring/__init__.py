"""A course of one's own: start a lesson, build and check it, pack it for students."""
