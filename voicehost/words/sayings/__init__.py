"""What people mean by what they say to the host, in their own words. docs/understanding.md has the method."""
