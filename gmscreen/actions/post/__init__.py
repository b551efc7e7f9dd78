"""Play by post: taking in mail, and editing the letters that go out."""
