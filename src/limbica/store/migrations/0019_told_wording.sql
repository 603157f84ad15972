-- A checksum of the text as it was told, by which a later change shows. NULL where none was kept.
ALTER TABLE activity ADD COLUMN wording INTEGER;
