"""The words that may teach a note: only those that the user surely typed."""

from limbica.language.pasted import own_words as own_words
