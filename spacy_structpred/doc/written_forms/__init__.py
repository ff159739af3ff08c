"""Write what was said as an editor would: numbers in digits, and terms as a glossary has them."""
