from starkeeper.core.errors import invalid, within
from starkeeper.engine.files.formats import binary_format, text_format
from starkeeper.engine.files.workbooks.text import is_workbook, read_workbook
from starkeeper.gen.v1.file_service_pb import ReadFileRequest, ReadFileResponse


def read_file(request: ReadFileRequest) -> ReadFileResponse:
    with within("data"):
        if is_workbook(request.data):
            return ReadFileResponse(text=read_workbook(request.data).text)
        if refusal := binary_format(request.data):
            raise refusal
        try:
            text = request.data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise invalid("NOT_TEXT", "The file is neither a workbook nor UTF-8 text. Save it as either.") from None
        if refusal := text_format(text):
            raise refusal
    return ReadFileResponse(text=text)
