"""Run the robustness checks of the paper's test."""
