"""All that players can say to each other, so that there is no free text to moderate."""

EMOJI = {
    "Thumbs up": "👍",
    "Applause": "👏",
    "Laughing": "😂",
    "Astonished": "😮",
    "Crying": "😭",
    "Love": "❤️",
}
PHRASES = (
    "Well played!",
    "Oh hell!",
    "Good luck!",
    "Thanks!",
    "Sorry!",
    "So close!",
    "Back soon",
    "Good game!",
)
