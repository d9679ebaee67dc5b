"""Manage one person's stored work, the background jobs on it, and the limits of its host."""
