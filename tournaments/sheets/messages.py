"""What the reader says of a file. A text about a cell follows that cell’s value."""

from tournaments.messages import MessageType

OF_VALUE = MessageType("sheet.of_value", "“%(value)s” %(cause)s")
ROW = MessageType("sheet.row", "row %(row)d")
COLUMN = MessageType("sheet.column", "column “%(column)s”")
FAULT = MessageType("sheet.fault", "%(place)s: %(cause)s")
CANNOT_OPEN = MessageType("sheet.cannot_open", "the file cannot be opened (%(reason)s).")
TOO_MANY_ROWS = MessageType("sheet.too_many_rows", "there are more than %(most)s rows, which is the limit.")
TOO_MANY_COLUMNS = MessageType(
    "sheet.too_many_columns", "there are more than %(most)s columns, which is the limit."
)
TOO_MANY_CELLS = MessageType(
    "sheet.too_many_cells", "there are more than %(most)s cells, which is the limit."
)

TWO_NUMBERS = MessageType(
    "sheet.two_numbers", "could be %(high)s or about %(low)s. Choose the decimal mark: point or comma."
)
NOT_A_NUMBER = MessageType("sheet.not_a_number", "is not a number.")
TWO_DATES = MessageType(
    "sheet.two_dates", "could be %(one)s or %(other)s. Choose the order of dates: day-first or month-first."
)
NOT_A_DATE = MessageType("sheet.not_a_date", "is not a date. Write it as 2026-06-30.")

NOT_TEXT = MessageType(
    "sheet.not_text", "this is not plain text or a spreadsheet. Save it as CSV, xlsx, xls or ods."
)
UNKNOWN_ENCODING = MessageType("sheet.unknown_encoding", "is not a known encoding.")
WRONG_ENCODING = MessageType("sheet.wrong_encoding", "the text is not %(encoding)s. Choose its encoding.")
CONTROL_CHARACTER = MessageType(
    "sheet.control_character", "it holds the control character %(code)s, so %(advice)s"
)

LONG_LINE = MessageType("sheet.long_line", "the line has more than %(most)s characters.")
UNCLOSED_QUOTE = MessageType("sheet.unclosed_quote", "a quotation mark opens a cell and is never closed.")

DAMAGED = MessageType(
    "sheet.damaged", "this is not a spreadsheet, or it is damaged, has a password or is far too large."
)
NO_WORKBOOK_READER = MessageType(
    "sheet.no_workbook_reader",
    "the part of Twenties that reads workbooks does not start on this computer (%(cause)s). "
    "The file may well be sound: save it as CSV, and use that.",
)
SHEET_TOO_LARGE = MessageType(
    "sheet.sheet_too_large", "a sheet is too large. The limits are %(rows)s rows and %(cells)s cells."
)
WORKBOOK_TOO_LARGE = MessageType(
    "sheet.workbook_too_large", "unpacked, the workbook is larger than %(most)s MB, which is the limit."
)

BEYOND_HEADINGS = MessageType(
    "sheet.beyond_headings",
    "is beyond the last heading. Put quotation marks around a value that holds the separator.",
)
NOT_WHOLE = MessageType("sheet.not_whole", "is not a whole number from %(low)s to %(high)s.")
NOT_A_CHOICE = MessageType("sheet.not_a_choice", "is not %(expected)s.")
YES_OR_NO = MessageType("sheet.yes_or_no", "yes or no")
FILE_TOO_LARGE = MessageType(
    "sheet.file_too_large", "the file is larger than %(most)s MB, which is the limit."
)
FAILED_FORMULAS = MessageType(
    "sheet.failed_formulas", "Formulas that end in an error, such as #REF!, were read as empty cells."
)
ASSUMED_ENCODING = MessageType(
    "sheet.assumed_encoding", "Read as %(encoding)s. If accents look wrong, choose another encoding."
)
EMPTY_FILE = MessageType("sheet.empty_file", "the file is empty.")
EMPTY_HEADINGS = MessageType("sheet.empty_headings", "this row is empty, so it cannot hold the headings.")
WHICH_SHEET = MessageType("sheet.which_sheet", "choose one of its sheets: %(names)s.")
ONE_SHEET_READ = MessageType("sheet.one_sheet_read", "Only the sheet “%(sheet)s” was read.")
WHICH_COLUMN = MessageType("sheet.which_column", "columns %(numbers)s could each be “%(label)s”. Choose one.")
NO_COLUMN = MessageType(
    "sheet.no_column", "no column is headed “%(label)s”. Add that heading or choose the column."
)
NO_HEADINGS = MessageType(
    "sheet.no_headings", "no row of headings was found. Add one, or say what each column holds."
)
NO_ROWS = MessageType("sheet.no_rows", "the list is empty: there is nothing under the headings.")
HEADINGS_LOWER = MessageType(
    "sheet.headings_lower", "The headings are in row %(row)s. What stands above them was left out."
)
TOTAL_LEFT_OUT = MessageType("sheet.total_left_out", "A total in row %(row)s was left out.")
UNUSED_COLUMNS = MessageType("sheet.unused_columns", "Columns not used: %(columns)s.")

TITLE_LEFT_OUT = MessageType("sheet.title_left_out", "Row %(row)s, “%(text)s”, was left out as a title.")
NOBODY = MessageType("sheet.nobody", "the list is empty: it names nobody.")
TAKEN_FOR_A_NAME = MessageType(
    "sheet.taken_for_a_name", "Row %(row)s, “%(text)s”, stands apart but was taken for a name."
)
CHATTER_LEFT_OUT = MessageType(
    "sheet.chatter_left_out", "Row %(row)s, “%(text)s”, has no number and was left out as a remark."
)
RESERVES = MessageType("sheet.reserves", "Those listed from row %(row)s on go on the waiting list.")
NOT_COMING = MessageType("sheet.not_coming", "Those listed from row %(row)s on count as withdrawn.")
NOT_THE_PLAYER = MessageType(
    "sheet.not_the_player", "Taken for whoever filled in the form, and not for the player: %(columns)s."
)
NO_PARTNER = MessageType("sheet.no_partner", "Read as having no partner yet: %(answers)s.")
SHARED_SURNAME = MessageType(
    "sheet.shared_surname",
    "Row %(row)s was read as two players with one surname: %(names)s.",
    separator=" / ",
)
UP_OR_DOWN = MessageType("sheet.up_or_down", "up or down")
A_STATUS = MessageType("sheet.a_status", "confirmed, waitlisted or withdrawn")
A_TIER = MessageType("sheet.a_tier", "a tier from 1 to %(last)s")
NO_NAME = MessageType("sheet.no_name", "the name is missing.")
NOT_A_NAME = MessageType("sheet.not_a_name", "is not a name.")
CELLS_RUN_TOGETHER = MessageType(
    "sheet.cells_run_together", "looks like several cells in one. Choose the separator."
)
TOO_MANY_PLAYERS = MessageType("sheet.too_many_players", "makes more than two players in one entry.")
LONG_NAME = MessageType("sheet.long_name", "is longer than a name may be (%(most)s characters).")
DAMAGED_LETTER = MessageType(
    "sheet.damaged_letter", "has a letter that was damaged when the file was saved. Type it again."
)
ROWS_RUN_TOGETHER = MessageType(
    "sheet.rows_run_together", "runs over several rows. Look for a stray quotation mark."
)

SEE_OPTION = MessageType("sheet.see_option", "%(error)s (See --%(option)s.)")
