"""What an event will play: its stages, from presets, the editor or an earlier tournament."""
