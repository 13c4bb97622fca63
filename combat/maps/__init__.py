"""Maps on the page: getting them in, cutting their pictures, and drawing them."""
