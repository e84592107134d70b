<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language() }}">
<id>{{ id }}</id>
<title>monitor · {{ title }}</title>
<updated>{{ updated.isoformat(timespec="seconds") }}</updated>
<author><name>monitor</name></author>
<link rel="self" href="{{ visit.home }}{{ visit.path }}"/>
<link rel="alternate" href="{{ visit.home }}"/>
{% for id, alert in entries %}
<entry>
  <id>{{ id }}</id>
  <title>{{ alert.title|text }}</title>
  <published>{{ alert.at.isoformat(timespec="seconds") }}</published>
  <updated>{{ alert.at.isoformat(timespec="seconds") }}</updated>
  <category term="{{ alert.kind }}"/>
  <link rel="alternate" href="{{ topic_page(visit.home, alert.topic) }}"/>
  <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
    <p>{{ alert.summary|whole_text }}</p>
    {% if alert.first %}<p>{{ _("First: {publisher}", publisher=alert.first|text) }}</p>{% endif %}
    {% for detail in alert.evidence.details if not alert.evidence.lines %}<p>{{ detail|text }}</p>{% endfor %}
    {% for line in alert.evidence.lines %}<p><a href="{{ topic_page(visit.home, line.topic) }}">{{ line.title|text }}</a></p>{% endfor %}
    {% for link in alert.links|map("address")|select %}<p><a href="{{ link }}">{{ link }}</a></p>{% endfor %}
  </div></content>
</entry>
{% endfor %}
</feed>
