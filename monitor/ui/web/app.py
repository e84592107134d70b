"""The addresses, and the way from a request to its answer."""

import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from aiohttp import web

from monitor.errors import DatabaseTrouble, MonitorError
from monitor.i18n import _, speaking
from monitor.i18n.locales import InterfaceLanguage, chosen_language, language_named
from monitor.ui.web import atom, changes, data, guard, pages
from monitor.ui.web.readers import Answer, ReaderPool
from monitor.ui.web.rendering import assets, fingerprint, rendered
from monitor.ui.web.site import Site
from monitor.ui.web.visit import HTML, TEXT, Refusal, Visit, WebReply

log = logging.getLogger(__name__)

LARGEST_FORM = 32_000  # bytes
ID = "{id:[0-9]+}"
READS: dict[str, Answer] = {
    "/": pages.front,
    f"/topic/{ID}": pages.topic,
    "/stories": pages.stories,
    f"/story/{ID}": pages.story,
    f"/story/s{ID}": pages.story,  # as the commands write it
    "/search": pages.search,
    "/trend": pages.trend,
    "/map": pages.theme_map,
    "/saved": pages.saved,
    "/feeds": pages.feeds,
    "/feed.atom": atom.everything,
    "/pushes.atom": atom.pushes,
    "/emerging.atom": atom.emerging,
    "/watchlists/{name:.+}.atom": atom.watchlist,
    "/api/topics": data.topics,
    f"/api/topics/{ID}": data.topic,
    "/api/stories": data.stories,
    f"/api/stories/{ID}": data.story,
    f"/api/stories/{ID}/topics": data.story_topics,
    "/api/search": data.search,
    "/api/trend": data.trend,
    "/api/alerts": data.alerts,
    "/api/starred": data.starred,
    "/api/themes": data.themes,
    "/api/status": data.status,
    "/health": data.health,
}
CHANGES: dict[str, Answer] = {
    f"/{{scope:topic}}/{ID}/{{action:follow|dismiss|star}}": changes.mark,
    f"/{{scope:topic}}/{ID}/un{{action:follow|dismiss|star}}": changes.unmark,
    f"/{{scope:story}}/{ID}/{{action:follow|dismiss}}": changes.mark,
    f"/{{scope:story}}/{ID}/un{{action:follow|dismiss}}": changes.unmark,
    f"/undo/{ID}": changes.undo,
}
WITHOUT_TOKEN = {"/health", "/sign-in", "/style.css", "/script.js", "/icon.svg"}
_DECLINED = re.compile(r";\s*q=0(\.0*)?\s*$")

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class WebApp:
    def __init__(self, site: Site, readers: ReaderPool) -> None:
        self._site, self._readers = site, readers

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guarded], client_max_size=LARGEST_FORM)
        app.add_routes(web.get(path, partial(self._read, answer)) for path, answer in READS.items())
        app.add_routes(web.post(path, partial(self._change, answer)) for path, answer in CHANGES.items())
        app.add_routes(web.get(f"/{name}", _asset) for name in assets())
        app.add_routes([web.post("/sign-in", self._sign_in), web.post("/sign-out", self._sign_out)])
        return app

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._site.follow_config()
        settings = self._site.config.web
        with speaking(self._language(request)):
            try:
                guard.check_host(request, settings)
            except Refusal as refusal:
                return _response(request, WebReply(f"{refusal}\n", TEXT, refusal.status))
            try:
                if request.method not in ("GET", "HEAD"):
                    guard.check_origin(request, settings)
                if request.path not in WITHOUT_TOKEN and not guard.is_admitted(request, settings.token):
                    raise Refusal(401, _("Give the token to read these pages."))
                return await handler(request)
            except Exception as error:
                return self._refused(request, _as_refusal(request, error))

    async def _read(self, answer: Answer, request: web.Request) -> web.Response:
        return _response(request, await self._readers.read(answer, self._visit(request)))

    async def _change(self, answer: Answer, request: web.Request) -> web.Response:
        return _response(request, await self._readers.change(answer, await self._posted(request)))

    async def _sign_in(self, request: web.Request) -> web.Response:
        visit, token = await self._posted(request), self._site.config.web.token
        if token and not guard.is_token(visit.text("token"), token):
            page = rendered(
                "sign_in.html", visit, back=visit.text("back"), mistake=_("That is not the token.")
            )
            return _response(request, page._replace(status=401))
        response = _response(request, changes.back(visit))
        if token:
            guard.sign_in(request, response, token)
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        response = _response(request, self._visit(request).redirect("", 303))
        if token := self._site.config.web.token:
            guard.sign_out(response, token)
        return response

    def _refused(self, request: web.Request, refusal: Refusal) -> web.Response:
        visit, message = self._visit(request), str(refusal)
        if _is_data(request):
            reply = data.as_json({"error": message})
        elif request.path.endswith(".atom"):
            reply = WebReply(f"{message}\n", TEXT)
        elif refusal.status == 401:
            reply = rendered("sign_in.html", visit, back=visit.address(token=None), advice=message)
        else:
            reply = rendered("refusal.html", visit, mistake=message)
        return _response(request, reply._replace(status=refusal.status))

    async def _posted(self, request: web.Request) -> Visit:
        try:
            form = await request.post()
        except (ValueError, LookupError):
            raise Refusal(400, _("The form cannot be read.")) from None
        return self._visit(request, *((key, value) for key, value in form.items() if isinstance(value, str)))

    def _visit(self, request: web.Request, *form: tuple[str, str]) -> Visit:
        config = self._site.config
        try:
            zone: ZoneInfo | None = ZoneInfo(request.cookies["zone"])  # the browser's, as web.js found it
        except (ZoneInfoNotFoundError, KeyError, ValueError, OSError):
            zone = config.alerts.zone()
        return Visit(
            path=request.rel_url.raw_path.removeprefix("/"),
            values=(*request.match_info.items(), *form, *request.query.items()),
            language=self._language(request),
            zone=zone,
            home=config.web.public_url or f"http://{request.host}/",
            watchlists=tuple(each.name for each in config.alerts.watchlists),
            has_token=bool(config.web.token),
        )

    def _language(self, request: web.Request) -> InterfaceLanguage:
        """The config's, or the first of the browser's that we have, or the machine's."""
        if _is_data(request):
            return "en"
        listed = request.headers.get("Accept-Language", "").split(",")
        wanted = (each.partition(";")[0] for each in listed if not _DECLINED.search(each))
        return chosen_language(self._site.config.language, next(filter(language_named, wanted), None))


async def _asset(request: web.Request) -> web.Response:
    response = _response(request, assets()[request.path.removeprefix("/")])
    response.headers["Cache-Control"] = "max-age=31536000"  # pages ask for it by its edition
    return response


def _is_data(request: web.Request) -> bool:
    return request.path.startswith("/api/") or request.path in ("/api", "/health")


def _as_refusal(request: web.Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case MonitorError():
            return Refusal(503 if isinstance(error, DatabaseTrouble) else 400, str(error))
        case web.HTTPNotFound():
            return Refusal(404, _("There is no such page."))
        case web.HTTPException():
            return Refusal(error.status, error.reason)
        case ConnectionError():
            return Refusal(400, "The client has left.")
    log.error("The page %s failed.", request.rel_url.raw_path, exc_info=error)
    return Refusal(500, _("This page failed. The log says why."))


def _response(request: web.Request, reply: WebReply) -> web.Response:
    headers = guard.HEADERS | {"Cache-Control": "private, no-cache"}
    if reply.location is not None:
        headers["Location"] = reply.location
    if reply.status == 401:
        # A feed reader waits to be asked for Basic, but a browser must show our form and not its own.
        scheme = "Bearer" if reply.content_type == HTML else "Basic"
        headers["WWW-Authenticate"] = f'{scheme} realm="monitor"'
    if reply.status == 200:
        headers["ETag"] = f'W/"{(tag := fingerprint(reply.body))}"'
        if any(each.value == tag for each in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
    response = web.Response(
        text=reply.body, status=reply.status, content_type=reply.content_type, headers=headers
    )
    if "gzip" in request.headers.get("Accept-Encoding", "") and reply.body:
        response.headers["Vary"] = "Accept-Encoding"
        response.enable_compression(web.ContentCoding.gzip)
    return response
