"""Provide what the robustness checks of both tests share."""
