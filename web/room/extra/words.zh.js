export default {
  "room.scan.ask": "扫码提问",
  "room.scan.read": "扫码查看",
  "room.qr": "互动间的二维码",
  "room.stage.answered": "所有问题都已回答",
};
