// Textures do not load from file://, so run "npm start" and open localhost:8080.
const http = require('http'), fs = require('fs'), path = require('path');
const kindOf = require('kind-of-file');
http.createServer((req, res) => {
  const name = path.posix.normalize(req.url === '/' ? '/index.html' : req.url);
  fs.readFile(path.join(__dirname, 'client', name), (err, data) => {
    res.writeHead(err ? 404 : 200, { 'Content-Type': kindOf(name) });
    res.end(data);
  });
}).listen(8080, '127.0.0.1');
