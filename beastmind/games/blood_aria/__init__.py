"""Blood Aria: Japan. A scene is a few beats, each settled by the Night Roll."""
