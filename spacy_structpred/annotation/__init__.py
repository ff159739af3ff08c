"""What readers, components and writers keep on a Doc, beyond its tokens."""
