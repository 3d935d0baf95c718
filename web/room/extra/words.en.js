export default {
  "room.scan.ask": "Scan to ask",
  "room.scan.read": "Scan to read",
  "room.qr": "The room's QR code",
  "room.stage.answered": "Every question has been answered",
};
